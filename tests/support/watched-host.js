import { host } from './engine.js';

/**
 * The real workers, with a record of them and of the core functions that they are asked for.
 * `onCall` sees each name; if it returns true, the worker is killed before it can answer.
 */
export function watchedHost(onCall = () => false) {
  const threads = [];
  const calls = [];
  function spawn(onDeath) {
    const { endpoint, terminate } = host.spawn(onDeath);
    const thread = { kill: terminate, stopped: false };
    threads.push(thread);
    function postMessage(message, transfers) {
      const name = message.path?.[0] === 'call' && message.argumentList[0].value;
      if (name) calls.push(name);
      if (name && onCall(name)) terminate();
      else endpoint.postMessage(message, transfers);
    }
    return {
      endpoint: { ...endpoint, postMessage },
      terminate() {
        thread.stopped = true;
        terminate();
      },
    };
  }
  return { ...host, spawn, threads, calls };
}
