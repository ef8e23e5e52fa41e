import { parentPort, workerData } from 'node:worker_threads';
import { scanRanges, type Work } from './scan-ranges';

parentPort?.postMessage(await scanRanges(workerData as Work));
