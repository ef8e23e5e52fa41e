import { Eye, FolderSync, FolderUp, SlidersHorizontal } from 'lucide-react';
import { Button, FileButton } from '../../kit/Button';
import { Checkbox, TextField } from '../../kit/Field';
import { Popover } from '../../kit/Popover';
import { reportProblem } from '../../shell/problems';
import { mayBeTranscript, oldestFirst } from '../../../journal/import/file-names';
import { followed } from './followed';
import { startImport } from './import-store';
import { chosenOptions, type TypedOptions, useImportOptions } from './options';
import { startPreview } from './preview-store';
import { OBSERVED } from './sentences';

async function pickFolder(): Promise<void> {
  try {
    const folder = await showDirectoryPicker({ id: 'transcripts', mode: 'read' });
    await followed.set({ id: crypto.randomUUID(), folder, ...(await chosenOptions()) });
  } catch (error) {
    if (!(error instanceof Error && error.name === 'AbortError')) reportProblem(error);
  }
}

const transcriptsIn = (files: File[]) => files.filter(({ name }) => mayBeTranscript(name)).sort(oldestFirst);

export function MoreImportButtons() {
  const options = useImportOptions();
  return (
    <>
      <FileButton folder icon={FolderUp} onFiles={(files) => startImport(transcriptsIn(files))}>
        Import a folder
      </FileButton>
      {'showDirectoryPicker' in window && (
        <Button
          icon={FolderSync}
          title="Keep importing as a folder's transcripts grow"
          onClick={() => void pickFolder()}
        >
          Follow a folder
        </Button>
      )}
      <Popover label="Import options" trigger={<Button icon={SlidersHorizontal}>Import options</Button>}>
        <p className="small muted">For each import in this tab, until you change them or reload.</p>
        <OptionFields options={options} set={useImportOptions.setState} />
        <p className="small muted">
          Reads Claude Code, Codex, Gemini CLI and Cursor sessions; the messages of OpenAI, Anthropic, Bedrock, Gemini,
          the AI SDK, LangChain and OpenAI Agents; MCP logs; and OpenTelemetry and OpenInference spans. {OBSERVED}
        </p>
      </Popover>
      <FileButton multiple icon={Eye} title="See what an import would store, and store nothing" onFiles={startPreview}>
        Preview calls
      </FileButton>
      <FileButton folder icon={Eye} onFiles={(files) => startPreview(transcriptsIn(files))}>
        Preview a folder
      </FileButton>
    </>
  );
}

export function OptionFields({
  options,
  set,
}: {
  options: TypedOptions;
  set: (change: Partial<TypedOptions>) => void;
}) {
  const text = (name: 'agent' | 'date' | 'errorPattern') => ({
    value: options[name],
    onValue: (typed: string) => set({ [name]: typed }),
  });
  const tick = (name: 'leaveUnfinished' | 'separateFiles') => ({
    checked: options[name],
    onChecked: (checked: boolean) => set({ [name]: checked }),
  });
  return (
    <>
      <TextField label="Agent name" placeholder="The program’s name, or “imported”" {...text('agent')} />
      <TextField
        label="Date for calls with no time"
        type="date"
        max="9999-12-31"
        hint="They are placed at noon, and labelled."
        {...text('date')}
      />
      <TextField
        label="Pattern for errors"
        placeholder="^Error"
        hint="An answer that matches this regular expression is an error."
        {...text('errorPattern')}
      />
      <Checkbox label="Leave unfinished calls for later" {...tick('leaveUnfinished')} />
      <Checkbox label="Equal runs in two files are two runs" {...tick('separateFiles')} />
    </>
  );
}
