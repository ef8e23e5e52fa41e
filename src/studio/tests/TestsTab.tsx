export function TestsTab() {
  return null;
}
