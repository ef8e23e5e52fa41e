import { fieldNamed, isActField } from '../../../journal/search/fields';
import type { Hint } from '../../../journal/search/hints';
import { termsOf } from '../../../journal/search/terms';
import { LinkButton } from '../../kit/Button';
import { UserText } from '../../kit/UserText';
import { navigate, useRoute } from '../../route';
import { useView } from '../view-store';
import { useHintsFor } from './use-hints';

/** The likely slips in the filter, once its search is done. */
export function useHints(): Hint[] {
  const text = useRoute((route) => route.filter);
  const found = useView(({ stage, total, listing }) => (stage === 'done' && total > 0 ? listing.count : undefined));
  return useHintsFor(text, found);
}

export function HintText({ hint: { message, mended } }: { hint: Hint }) {
  return (
    <>
      <UserText>{message}</UserText>{' '}
      {mended !== undefined && <LinkButton onClick={() => navigate({ filter: mended })}>Use that</LinkButton>}
    </>
  );
}

/** Says that `runs:` and its like also list the calls that cannot be told, and offers the same filter without them. */
export function UntoldNote() {
  const text = useRoute((route) => route.filter);
  const isListing = useView(({ listing, problems }) => listing.count > 0 && problems.length === 0);
  const unsure = termsOf(text).filter(({ name = '', surely }) => !surely && isActField(fieldNamed(name)));
  if (!isListing || unsure.length === 0) return null;
  const filter = unsure.reduceRight((sure, { from }) => `${sure.slice(0, from)}surely ${sure.slice(from)}`, text);
  return (
    <p className="filter-note muted small">
      As in a rule, a call whose text does not tell what it does counts too.{' '}
      <LinkButton onClick={() => navigate({ filter })}>Count only what is sure</LinkButton>
    </p>
  );
}
