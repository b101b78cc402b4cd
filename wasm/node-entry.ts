import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { serve } from './worker.ts';

if (parentPort) serve(nodeEndpoint(parentPort));
