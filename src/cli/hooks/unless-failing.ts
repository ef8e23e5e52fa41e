/** For reading what may be absent, half written or not JSON. Undefined if `read` throws. */
export function unlessFailing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
