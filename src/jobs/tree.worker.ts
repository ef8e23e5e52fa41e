import { type GrowTree, growTree } from '../core/signing/journal-tree';
import { loadShortHashes, webHashBytes } from '../journal/check/web-digest';

const loaded = loadShortHashes();

const grow: GrowTree = (tree, hashes) => loaded.then(() => growTree(tree, hashes, webHashBytes));

export const api = { grow };
