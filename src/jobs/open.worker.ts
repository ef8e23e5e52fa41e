import { scanFile } from './open-files';

export const api = { scanFile };
