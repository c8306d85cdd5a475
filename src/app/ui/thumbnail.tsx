import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../render/view-types.ts';

/** Milliseconds that a mounted model's tile stays in sight before its files are read, so that scrolling past is free. */
const LINGER = 150;

/** Asked for when it first scrolls into sight. The view draws each once, and keeps it. */
export function Thumbnail({ view, name }: { view: View; name: string }) {
  const [blob, setBlob] = useState<Blob>();
  const frame = useRef<HTMLSpanElement>(null);
  const image = useRef<HTMLImageElement>(null);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const ask = () => {
      observer.disconnect();
      // The label is enough to go by, and the next opening tries again.
      view.thumbnail(name).then(setBlob, () => {});
    };
    const observer = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      if (entries.at(-1)!.isIntersecting) timer = setTimeout(ask, name.includes('/') ? LINGER : 0);
    });
    observer.observe(frame.current!);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [view, name]);

  useLayoutEffect(() => {
    if (!blob) return;
    const element = image.current!;
    element.src = URL.createObjectURL(blob);
    element.onload = element.onerror = () => URL.revokeObjectURL(element.src);
  }, [blob]);

  return (
    <span ref={frame} class="py-thumbnail">
      {blob && <img ref={image} alt="" draggable={false} />}
    </span>
  );
}
