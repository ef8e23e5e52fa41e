export function startKeeping(): void {
  return;
}
