import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../render/view-types.ts';

/** Asked for when it first scrolls into sight. The view draws each once, and keeps it. */
export function Thumbnail({ view, name }: { view: View; name: string }) {
  const [blob, setBlob] = useState<Blob>();
  const frame = useRef<HTMLSpanElement>(null);
  const image = useRef<HTMLImageElement>(null);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      // The label is enough to go by, and the next opening tries again.
      view.thumbnail(name).then(setBlob, () => {});
    });
    observer.observe(frame.current!);
    return () => observer.disconnect();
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
