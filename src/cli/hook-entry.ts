// What `connect` has an agent run: `okay-guard hook` as one CommonJS file, which Node starts sooner than any module.
import { hook } from './hooks/hook';

void hook();
