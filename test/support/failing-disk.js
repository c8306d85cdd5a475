// Loaded into a server with --import. While its folder has a file named "full", writes stop half-way as on a full
// disk. While it has one named "crash", the process is killed half-way through a save.
import fs from 'node:fs';
import { open } from 'node:fs/promises';

const full = () => Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });

const handle = await open(process.execPath);
const prototype = Object.getPrototypeOf(handle);
await handle.close();
const { writeFile, write, writev } = prototype;

prototype.writeFile = async function (content) {
  if (!fs.existsSync('full') && !fs.existsSync('crash')) return writeFile.call(this, content);
  await writeFile.call(this, content.slice(0, content.length / 2));
  if (fs.existsSync('crash')) process.kill(process.pid, 'SIGKILL');
  throw full();
};
for (const [name, real] of Object.entries({ write, writev })) {
  prototype[name] = function (...args) {
    return fs.existsSync('full') ? Promise.reject(full()) : real.apply(this, args);
  };
}
