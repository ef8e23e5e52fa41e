import { type Effect, EFFECTS } from '../../core/call/decision';
import type { ReplayReport } from '../../policy/replay/report';
import { EffectBadge } from '../kit/Badge';
import { CountButton } from './CountButton';

/** Newly allowed calls are in the first column. */
export function ChangeTable({ table, baseline }: Pick<ReplayReport, 'table' | 'baseline'>) {
  const look = (from: Effect, to: Effect) => (from === to || table[from][to] === 0 ? 'muted' : 'changed');
  return (
    <table className="change-table numeric">
      <caption>
        {baseline ? 'The saved policy’s and the replayed decisions' : 'Recorded and replayed decisions'}
      </caption>
      <thead>
        <tr>
          <td />
          {EFFECTS.map((to) => (
            <th key={to} scope="col">
              to <EffectBadge effect={to} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {EFFECTS.map((from) => (
          <tr key={from}>
            <th scope="row">
              from <EffectBadge effect={from} />
            </th>
            {EFFECTS.map((to) => (
              <td key={to} className={look(from, to)}>
                <CountButton name={`${from} to ${to}`} total={table[from][to]} title={`From ${from} to ${to}`} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
