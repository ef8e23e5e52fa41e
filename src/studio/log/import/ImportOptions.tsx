import { FolderSync, FolderUp } from 'lucide-react';
import { Button, FileButton } from '../../kit/Button';
import { TextField } from '../../kit/Field';
import { reportProblem } from '../../shell/problems';
import { mayBeTranscript, oldestFirst } from './folder';
import { followed } from './followed';
import { agentName, startImport, useAgentName } from './import-store';
import { OBSERVED } from './sentences';

async function pickFolder(): Promise<void> {
  try {
    const folder = await showDirectoryPicker({ id: 'transcripts', mode: 'read' });
    await followed.set({ id: crypto.randomUUID(), folder, agent: agentName() });
  } catch (error) {
    if (!(error instanceof Error && error.name === 'AbortError')) reportProblem(error);
  }
}

/** Nothing where the browser has no folder picker. */
export function FollowButton() {
  if (!('showDirectoryPicker' in window)) return null;
  return (
    <Button
      kind="quiet"
      icon={FolderSync}
      title="Keep importing as a folder's transcripts grow"
      onClick={() => void pickFolder()}
    >
      Follow a folder
    </Button>
  );
}

export function ImportOptions() {
  const { typed } = useAgentName();
  const importFolder = (files: File[]) =>
    startImport(files.filter(({ name }) => mayBeTranscript(name)).sort(oldestFirst));
  return (
    <>
      <TextField
        label="Agent name"
        placeholder="The file's name"
        hint="For the files or folder that you choose next."
        value={typed}
        onValue={(value) => useAgentName.setState({ typed: value })}
      />
      <div className="row">
        <FileButton folder icon={FolderUp} onFiles={importFolder}>
          Import a folder
        </FileButton>
        <span className="small muted">or drop one on the Log</span>
      </div>
      <p className="small muted">
        Reads Claude Code and Codex sessions, OpenAI chat and Responses, Anthropic Messages, MCP logs and OpenTelemetry
        spans. {OBSERVED}
      </p>
    </>
  );
}
