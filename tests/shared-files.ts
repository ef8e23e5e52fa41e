import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** A path in the folder of public data that may lie beside the project. Tests that need it skip when it is absent. */
export const shared = (path) => resolve(import.meta.dirname, '../../shared', path);

export const hasShared = existsSync(shared('data'));
