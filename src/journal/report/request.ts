import { type Place, readPlace, spellPlace } from '../search/place';
import { QUOTED } from '../search/terms';

/** What a report is to cover. Its days and times are in the zone of the machine that makes it. */
export interface ReportRequest {
  /** In milliseconds since 1970. `end` is past the period's last moment, and either may be infinite. */
  start: number;
  end: number;
  /** Empty for every agent. */
  agents: string[];
  /** The arguments and the values in answers to total. */
  amounts: Place[];
  /** When the report is made. */
  now: number;
}

const NAME = new RegExp(String.raw`(?:${QUOTED}|[^\s,])+`, 'gsu');

/** Reads arguments' names as the Log's filter spells them, with commas or spaces between them. */
export function readAmounts(text: string): { ok: true; amounts: Place[] } | { ok: false; message: string } {
  const amounts = new Map<string, Place>();
  for (const [name] of text.matchAll(NAME)) {
    const place = readPlace(name);
    if (!place) {
      const message = `“${name}” is not an argument’s name. Write it as amount, items[*].price, answer.total or args["odd key"].`;
      return { ok: false, message };
    }
    amounts.set(spellPlace(place), place);
  }
  return { ok: true, amounts: [...amounts.values()] };
}
