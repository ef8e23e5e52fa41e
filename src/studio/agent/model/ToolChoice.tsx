import { toolKey } from '../../../connections/model/settings';
import { Button } from '../../kit/Button';
import { Checkbox } from '../../kit/Field';
import { UserText } from '../../kit/UserText';
import { useServices } from '../../settings/servers-store';
import { modelSettings } from '../../settings/model-store';
import { reportProblem } from '../../shell/problems';
import './conversation.css';

function offer(keys: string[], offered: boolean): void {
  modelSettings
    .update((settings) => {
      const others = (settings.withheld ?? []).filter((key) => !keys.includes(key));
      return { ...settings, withheld: offered ? others : [...others, ...keys] };
    })
    .catch(reportProblem);
}

/** Which tools the model is told of. A tool is offered until it is unticked. */
export function ToolChoice() {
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
