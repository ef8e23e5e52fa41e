// An agent's program sends notices, context and the output of commands in its user's place. They are no requests.

/** The elements that Claude Code, Codex, Gemini CLI, Cursor and chat templates put around such text. */
const NOTICES = `task-notification system-reminder teammate-message local-command-\\w+ bash-\\w+ command-message ide_\\w+
  user-prompt-submit-hook environment_context user_instructions turn_aborted subagent_notification user_shell_command
  skill hook_prompt \\w+_internal_context session_context hook_context state_snapshot attached_files additional_data
  tool_response`;
const NOTICE = new RegExp(String.raw`<(${NOTICES.split(/\s+/).join('|')})(?: [^<>]*)?>[^]*?(?:</\1>|$)`, 'g');
/** A text that begins like this is the program's from start to end. */
const WHOLE_NOTICE =
  /^(?:\[Request interrupted by user|\[SYSTEM NOTIFICATION|This session is being continued from a previous|Caveat: The messages below|# AGENTS\.md instructions|This is the Gemini CLI\. We are setting up|System: Please continue\.)/;
/** Gemini CLI adds the files that a prompt names with `@`. */
const ADDED_FILES = /--- Content from referenced files ---[^]*/;
/** These go around what the user did type. */
const AROUND_WORDS = /<\/?(?:command-name|command-args|user_query)>/g;

/** What the user wrote of a text that came in their name, or undefined if they wrote none of it. */
export function writtenByUser(text: string): string | undefined {
  const words = text.replace(NOTICE, '').replace(ADDED_FILES, '').replace(AROUND_WORDS, '').trim();
  if (words === '' || WHOLE_NOTICE.test(words)) return undefined;
  return text.includes('<command-name>') ? words.replace(/\s+/, ' ') : words;
}
