import { type Order, Workshop } from './workshop.ts';

const workshop = new Workshop();

addEventListener('message', async ({ data: { id, order } }: MessageEvent<{ id: number; order: Order }>) => {
  postMessage({ id });
  const answer = await workshop.serve(order);
  if (answer) postMessage({ id, answer });
});
