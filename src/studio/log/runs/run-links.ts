import { hrefTo } from '../../route';

/** The address of a run's page, which opens at `record` if one is given. */
export function hrefToRun(run: string, record?: number): string {
  return hrefTo({ tab: 'log', view: 'runs', run, record });
}
