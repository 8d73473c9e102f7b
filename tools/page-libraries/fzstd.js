// What assets/page/worker.js uses.
export { decompress } from 'fzstd';
