// Commands that run another command in a container, on a server or in a terminal of its own.
import { lists } from '../programs';
import { inputOf, type Invocation } from './invocation';
import { isLoopback } from './network';

export interface Handover {
  /** A script, or a command as its words. Empty for a shell that waits for a person. */
  command: string | string[];
  /** `fresh` is a new container with no volume, whose files do not matter. */
  to: 'terminal' | 'fresh' | 'container' | 'computer';
  name: string;
}

const SSH_VALUED = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';
const DOCKER_FLAGS =
  /^(?:-[ditTPq]+|--(?:rm|init|privileged|detach|interactive|tty|no-\w+|read-only|build|service-ports))$|=/;

/** The index of the first word from `start` that is neither an option nor its value. */
function firstOperand(words: string[], start: number, takesValue: (option: string) => boolean): number {
  let at = start;
  while (words[at]?.startsWith('-')) at += takesValue(words[at] ?? '') ? 2 : 1;
  return at;
}

export function handoverOf({ command, name, operands, has }: Invocation): Handover | undefined {
  const { words } = command;
  if (name === 'ssh') {
    const at = firstOperand(words, 1, (option) => lists(SSH_VALUED, option));
    const host = words[at];
    if (host === undefined || host.startsWith('git@') || has('-G -V')) return undefined;
    const rest = words.slice(firstOperand(words, at + 1, (option) => lists(SSH_VALUED, option))).join(' ');
    const script = /^(?:(?:sudo )?(?:ba)?sh(?: -s)?)?$/.test(rest) ? (inputOf(command) ?? rest) : rest;
    return { command: script, to: isLoopback(host) ? 'container' : 'computer', name: host };
  }
  if (/^(?:kubectl|oc|k)$/.test(name) && operands[0] === 'exec')
    return {
      command: words.includes('--') ? words.slice(words.indexOf('--') + 1) : [],
      to: 'computer',
      name: operands[1] ?? '',
    };
  if (/^(?:docker|podman|nerdctl)(?:-compose)?$/.test(name)) {
    const verb = operands.slice(0, 6).find((word) => word === 'exec' || word === 'run');
    if (verb === undefined) return undefined;
    const at = firstOperand(words, words.indexOf(verb) + 1, (option) => !DOCKER_FLAGS.test(option));
    const hasVolume = words.slice(0, at).some((word) => /^(?:-v|--volume|--mount|compose$)/.test(word));
    return {
      command: words.slice(at + 1),
      to: verb === 'run' && !hasVolume ? 'fresh' : 'container',
      name: words[at] ?? '',
    };
  }
  if (name === 'tmux' && /^(?:send(?:-keys)?|new(?:-session|-window)?|split-window)$/.test(operands[0] ?? '')) {
    const typed = words.slice(
      firstOperand(words, words.indexOf(operands[0] ?? '') + 1, (option) => /^-\w*[tsncxyeF]$/.test(option)),
    );
    return { command: typed.filter((word) => !/^(?:Enter|C-\w)$/.test(word)).join(' '), to: 'terminal', name };
  }
  return undefined;
}
