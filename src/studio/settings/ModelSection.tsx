export function ModelSection() {
  return null;
}
