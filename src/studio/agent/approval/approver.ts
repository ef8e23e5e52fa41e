import { create } from 'zustand';
import { createSetting } from '../../kit/setting';

const NAME_KEY = 'okay-guard:approver';

export const approvalSettings = createSetting('approvals', { nameRequired: false });

const useTypedName = create<{ name?: string }>(() => ({}));

/** The person at this browser, as they call themselves. `missing` means that they may not answer yet. */
export function useApprover() {
  const { nameRequired } = approvalSettings.useValue();
  const name = useTypedName((typed) => typed.name) ?? localStorage.getItem(NAME_KEY) ?? '';
  return {
    name,
    missing: nameRequired && name.trim() === '',
    field: {
      label: 'Your name',
      placeholder: nameRequired ? 'Required' : 'Optional',
      required: nameRequired,
      value: name,
      onValue: (typed: string) => useTypedName.setState({ name: typed }),
    },
    remember: () => localStorage.setItem(NAME_KEY, name),
  };
}
