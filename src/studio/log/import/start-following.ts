export function startFollowing(): void {
  return;
}
