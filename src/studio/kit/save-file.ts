/** A download reads its Blob from the moment it starts, so the address need not last until it ends. */
const ADDRESS_LASTS_MS = 60_000;

/** A page is never told that a download has ended, so staged bytes are kept for longer than any should take. */
export const KEPT_MS = 5 * 60_000;

/** Hands a Blob to the browser as a download. */
export function saveFile(blob: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), ADDRESS_LASTS_MS);
}
