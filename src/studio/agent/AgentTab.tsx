export function AgentTab() {
  return null;
}
