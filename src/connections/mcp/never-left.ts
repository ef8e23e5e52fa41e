import type { Reply } from '../../core/guard/service';

export function neverLeft(why: string): Reply {
  return { status: 'not-sent', note: `It never left this browser. ${why}` };
}
