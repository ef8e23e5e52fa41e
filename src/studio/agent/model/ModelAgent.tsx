import { Play, Square } from 'lucide-react';
import { hostOf } from '../../../connections/http/address';
import { Button } from '../../kit/Button';
import { Card } from '../../kit/Card';
import { TextArea } from '../../kit/Field';
import { Status } from '../../kit/Notice';
import { hrefTo } from '../../route';
import { modelSettings } from '../../settings/model-store';
import { ConversationView } from './ConversationView';
import { endpointOf, giveTask, useTask } from './task-store';
import { ToolChoice } from './ToolChoice';

const TITLE = 'Your model';
const TONES = { finished: 'good', stopped: 'neutral', capped: 'warn', failed: 'bad' } as const;

export default function ModelAgent() {
  const settings = modelSettings.useValue();
  const { draft, entries, conversation, begunWith, stop, ending } = useTask();
  if (settings.url === '') {
    const about = (
      <>
        Give a task to Ollama, llama.cpp, OpenRouter, OpenAI or Anthropic, and every call it makes goes through the
        guard. <a href={hrefTo({ tab: 'settings' })}>Choose a model</a> first.
      </>
    );
    return <Card title={TITLE} about={about} />;
  }

  const about = `${settings.model} at ${hostOf(settings.url)}, as the agent “${settings.agent}”. It sees the services’ answers unmasked.`;
  const empty = draft.trim() === '';
  const canContinue = !stop && conversation && begunWith === endpointOf(settings);
  return (
    <Card
      title={TITLE}
      about={about}
      actions={
        conversation && (
          <a href={hrefTo({ tab: 'log', filter: `run:${conversation.run}`, record: undefined })}>See this run</a>
        )
      }
    >
      {entries.length > 0 && <ConversationView entries={entries} />}
      <Status name="Task status" tone={ending ? TONES[ending.kind] : 'info'}>
        {stop ? 'Working…' : ending?.text}
      </Status>
      <TextArea
        label="Task"
        hint={canContinue ? 'Ctrl+Enter replies in this run.' : 'Ctrl+Enter starts the task.'}
        rows={3}
        placeholder="Order o-7 arrived damaged. Look it up and refund half."
        value={draft}
        onValue={(draft) => useTask.setState({ draft })}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) void giveTask(canContinue ? conversation : undefined);
        }}
      />
      <ToolChoice />
      <div className="row">
        <Button kind="primary" icon={Play} disabled={empty || stop !== undefined} onClick={() => void giveTask()}>
          Start the task
        </Button>
        {stop && (
          <Button icon={Square} onClick={() => stop.abort()}>
            Stop
          </Button>
        )}
        {canContinue && (
          <Button disabled={empty} onClick={() => void giveTask(conversation)}>
            Reply in this run
          </Button>
        )}
      </div>
    </Card>
  );
}
