import { useEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../render/view-types.ts';

interface Album {
  pictures: Map<string, string>;
  /** One is drawn at a time, with a frame between, so that the game does not stall. */
  queue: Promise<unknown>;
}

const albums = new WeakMap<View, Album>();

function albumOf(view: View): Album {
  if (!albums.has(view)) albums.set(view, { pictures: new Map(), queue: Promise.resolve() });
  return albums.get(view)!;
}

/** Unlike an object URL, this goes away with the view and needs no revoking. */
function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** Drawn when it first scrolls into sight. */
export function Thumbnail({ view, name }: { view: View; name: string }) {
  const album = albumOf(view);
  const [picture, setPicture] = useState(album.pictures.get(name));
  const frame = useRef<HTMLSpanElement>(null);

  useEffect(() => {
    if (picture) return;
    let wanted = true;
    async function draw(): Promise<void> {
      if (!wanted) return;
      if (!album.pictures.has(name)) album.pictures.set(name, await dataUrl(await view.thumbnail(name)));
      setPicture(album.pictures.get(name));
    }
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      // The label is enough to go by, and the next opening tries again.
      album.queue = album.queue.then(draw).catch(() => {});
    });
    observer.observe(frame.current!);
    return () => {
      wanted = false;
      observer.disconnect();
    };
  }, []);

  return (
    <span ref={frame} class="py-thumbnail">
      {picture && <img src={picture} alt="" draggable={false} />}
    </span>
  );
}
