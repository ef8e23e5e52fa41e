import { create } from 'zustand';
import type { Conversation, Ending, Entry } from '../../../connections/model/conversation';
import { messageOf } from '../../../core/call/wording';
import { newRun } from '../../../core/guard/run';
import { endRun, makeCall } from '../../load-guard';
import { useServices } from '../../settings/servers-store';
import { keyOf, onKeysChanged } from '../../settings/keys-store';
import { MODEL_KEY_OWNER, modelSettings } from '../../settings/model-store';

interface Task {
  /** What the user is typing. */
  draft: string;
  entries: Entry[];
  conversation?: Conversation;
  /** The API and URL that the conversation began with. It cannot go on with others. */
  begunWith?: string;
  /** Present while the model works. */
  stop?: AbortController;
  ending?: Ending;
}

/** The model's current run. It lives outside React, so it goes on while another tab of the studio is shown. */
export const useTask = create<Task>(() => ({ draft: '', entries: [] }));

export const endpointOf = ({ api, url }: { api: string; url: string }) => `${api} ${url}`;

function show(entry: Entry): void {
  useTask.setState(({ entries }) => {
    const index = entries.findLastIndex(({ id }) => id === entry.id);
    return { entries: index < 0 ? [...entries, entry] : entries.with(index, entry) };
  });
}

/** Gives the draft to the model: as a new run, or as the next words of `earlier`. */
export async function giveTask(earlier?: Conversation): Promise<void> {
  const { draft, entries, stop: working } = useTask.getState();
  if (working || draft.trim() === '') return;
  const stop = new AbortController();
  const settings = modelSettings.get();
  useTask.setState({ stop, ending: undefined, entries: earlier ? entries : [] });
  const key = keyOf(MODEL_KEY_OWNER, settings.url).value;
  // Work never goes on with a model or a key that the user has removed or replaced.
  const stopIfGone = () => {
    const now = modelSettings.get();
    if (endpointOf(now) !== endpointOf(settings) || keyOf(MODEL_KEY_OWNER, now.url).value !== key) stop.abort();
  };
  const watching = [modelSettings.subscribe(stopIfGone), onKeysChanged(stopIfGone)];
  let ending: Ending;
  try {
    const { Conversation } = await import('../../../connections/model/conversation');
    if (!earlier) endRun(useTask.getState().conversation?.run);
    const conversation = earlier ?? new Conversation(newRun('task'));
    useTask.setState({ conversation, begunWith: endpointOf(settings) });
    // What the user has typed since is their next message.
    if (useTask.getState().draft === draft) useTask.setState({ draft: '' });
    const { services } = useServices.getState();
    const withheld = () => modelSettings.get().withheld ?? [];
    ending = await conversation.say(draft.trim(), {
      settings,
      withheld,
      key,
      services,
      makeCall,
      show,
      signal: stop.signal,
    });
  } catch (error) {
    ending = { kind: 'failed', text: messageOf(error) };
  }
  for (const stopWatching of watching) stopWatching();
  useTask.setState((now) => ({
    stop: undefined,
    ending,
    ...(ending.takenBack && { draft: now.draft || draft, ...(earlier ? { entries } : { conversation: undefined }) }),
  }));
}
