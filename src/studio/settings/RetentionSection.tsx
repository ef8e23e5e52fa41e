export function RetentionSection() {
  return null;
}
