import { memoryFiles } from 'propyard';
import { startApp } from 'propyard/app';

export async function embed(map) {
  document.body.innerHTML = '<div id="game" style="width: 200px; height: 100px"></div>';
  const files = memoryFiles({ 'room.bsp': map });
  window.app = startApp(document.getElementById('game'), { world: 'room.bsp', files, manual: true });
  await window.app.ready;
  await window.app.draw();
}
