import { X } from 'lucide-react';
import { IconButton } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { LongText } from '../../kit/UserText';
import { useFailedApprovals } from './approvals-store';

const MOST_SHOWN = 3;

/** Each call that was answered in this tab and then went otherwise, until it is dismissed. */
export function FailedApprovals() {
  const { failed } = useFailedApprovals();
  const dismiss = (id: string) => useFailedApprovals.setState({ failed: failed.filter((each) => each.id !== id) });
  return failed.slice(-MOST_SHOWN).map(({ id, operation, verdict, but, reason }) => (
    <Notice
      key={id}
      tone="bad"
      role="alert"
      actions={<IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />}
    >
      <strong>
        You {verdict} <LongText limit={80}>{operation}</LongText>, but {but}.
      </strong>{' '}
      <LongText limit={300}>{reason}</LongText>
    </Notice>
  ));
}
