import { showPolicyLine } from '../policy-store';

/** `Line 12`. It opens the editor there if the editor holds the text that the line is from. */
export function LineLink({ line, inEditor = true }: { line: number; inEditor?: boolean }) {
  if (!inEditor) return <span className="line-link muted numeric">Line {line}</span>;
  return (
    <button type="button" className="line-link link numeric" onClick={() => showPolicyLine(line)}>
      Line {line}
    </button>
  );
}
