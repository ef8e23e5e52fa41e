import { nextTask } from './next-task';

/** The page's thread waits for the browser's own process at each part and slice, so a thousand would hold it up. */
const PARTS_AT_ONCE = 40;

/** One Blob of many parts, whose bytes are not read. The page can draw meanwhile. */
export async function joinBlobs(parts: Iterable<BlobPart>, type = ''): Promise<Blob> {
  const joined: Blob[] = [];
  const batch: BlobPart[] = [];
  for (const part of parts) {
    if (batch.push(part) < PARTS_AT_ONCE) continue;
    joined.push(new Blob(batch.splice(0)));
    await nextTask();
  }
  return new Blob([...joined, ...batch], { type });
}
