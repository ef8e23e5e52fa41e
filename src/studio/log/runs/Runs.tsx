export function Runs() {
  return <div className="grow" />;
}
