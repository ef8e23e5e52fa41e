export function KeepingNotices() {
  return null;
}
