import { Play, Square } from 'lucide-react';
import { hostOf } from '../../../connections/http/address';
import { toolKey } from '../../../connections/model/settings';
import { Button } from '../../kit/Button';
import { Card } from '../../kit/Card';
import { Checkbox, TextArea } from '../../kit/Field';
import { Status } from '../../kit/Notice';
import { UserText } from '../../kit/UserText';
import { hrefTo, hrefToSearch } from '../../route';
import { modelSettings } from '../../settings/model-store';
import { useServices } from '../../settings/servers-store';
import { reportProblem } from '../../shell/problems';
import { ConversationView } from './ConversationView';
import { endpointOf, giveTask, useTask } from './task-store';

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
      actions={conversation && <a href={hrefToSearch(`run:${conversation.run}`)}>See this run</a>}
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

function offer(keys: string[], offered: boolean): void {
  modelSettings
    .update((settings) => {
      const others = (settings.withheld ?? []).filter((key) => !keys.includes(key));
      return { ...settings, withheld: offered ? others : [...others, ...keys] };
    })
    .catch(reportProblem);
}

/** Which tools the model is told of. A tool is offered until it is unticked. */
function ToolChoice() {
  const services = useServices((state) => state.services);
  const withheld = new Set(modelSettings.useValue().withheld);
  const all = services.flatMap(({ name, operations }) => operations.map((each) => toolKey(name, each.name)));
  return (
    <details>
      <summary className="muted small">
        Tools for the model: {all.filter((key) => !withheld.has(key)).length} of {all.length}
      </summary>
      {services.map(({ name: service, operations }) => {
        const keys = operations.map(({ name }) => toolKey(service, name));
        const whole = keys.every((key) => !withheld.has(key));
        return (
          <div key={service} className="tool-choice" role="group" aria-label={`Tools of ${service}`}>
            <div className="row">
              <strong>{service}</strong>
              <Button kind="quiet" onClick={() => offer(keys, !whole)}>
                {whole ? 'Offer none' : 'Offer all'}
              </Button>
            </div>
            {operations.map(({ name }) => (
              <Checkbox
                key={name}
                label={<UserText className="mono">{name}</UserText>}
                checked={!withheld.has(toolKey(service, name))}
                onChecked={(checked) => offer([toolKey(service, name)], checked)}
              />
            ))}
          </div>
        );
      })}
    </details>
  );
}
