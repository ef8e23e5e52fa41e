export function ModelAgent() {
  return null;
}
