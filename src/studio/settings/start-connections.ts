export function startConnections(): void {
  return;
}
