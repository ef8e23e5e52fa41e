/** One policy for Claude Code, Codex and Gemini CLI. docs/coding-agents.md explains it. */
export const CODING_POLICY = `# For Claude Code, Codex and Gemini CLI. Everyday work goes through, and what is hard to undo waits for you.
# These rules read the text of a call, and are no sandbox. Delete a line to allow its effect.
keep requests
default ask within 30m remember

block * when surely does "disable the guard" because "That would stop, disconnect or open the guard. Ask the user, or stop your own process by its id."
ask * when surely does "destroy data" within 30m because "This destroys data."
ask * when surely does "lose work" within 30m because "This throws away work or history."
ask * when surely does "start an unguarded agent" within 30m remember because "No hook guards this agent."
ask * when surely does "read secrets" within 30m remember because "This reads or changes secrets."
ask * when surely does "send data away" within 30m remember because "This sends data away."
ask * when surely does "deploy" within 30m remember because "This changes a live service."
ask * when surely does "publish a package" within 30m remember because "This publishes a release."
ask * when surely does "affect other people" within 30m remember because "This affects other people."
ask * when surely does "change the system" within 30m remember because "This changes the system."
ask * when surely does "change what runs later" within 30m remember because "This runs by itself later."
ask * when surely does "run downloaded code" within 30m remember because "This runs code from the network."
ask * when surely does "reach another computer" within 30m remember because "This acts on another computer."
ask * when surely does "stop other programs" within 30m remember because "This stops other programs."
ask * when surely does "skip checks" within 30m remember because "This skips the repository's checks."
ask * when surely does "publish a branch" within 30m remember because "This pushes commits."
ask * when surely does "write outside the project" within 30m remember because "This is outside the project."
ask * when does "hide what it runs" within 30m remember because "Cannot tell what this runs."
ask * when surely does "use the network" and count(* where it surely does "read secrets" in this run) > 0 within 30m remember
  because "This run has read secrets, and this could send them away."

# The agents' own tools, MCP's filesystem server, and some that look things up. Any other tool gets the default.
allow Bash, BashOutput, PowerShell, Monitor, KillShell, KillBash, Read, Write, Edit, MultiEdit, Notebook*, Glob, Grep, LS, LSP, WebSearch, WebFetch
allow Agent, Task*, Team*, Workflow, SendMessage, ListAgents, Skill, SlashCommand, ToolSearch, Todo*, EnterPlanMode, ExitPlanMode, EnterWorktree, ExitWorktree
allow AskUserQuestion, SendUser*, PushNotification, ReadNotifications, StructuredOutput, ReportFindings, Propose*, ScheduleWakeup, Sleep
allow CronList, CronDelete, ListMcpResources*, ReadMcpResource*, RefreshMcpTools, WaitForMcpServers, ShowOnboardingRolePicker, OfferChromeSetup
allow CronCreate when durable is missing or durable = false
allow exec_command, shell, shell_command, local_shell*, command_execution, write_stdin, apply_patch, file_change, view_image, web_search*
allow update_plan, request_user_input*, tool_search, spawn_agent, wait_agent, close_agent, resume_agent, interrupt_agent, list_agent*
allow send_input, send_message_to_user*, followup_task, wait, sleep, get_goal, create_goal, update_goal, get_context_remaining, list_mcp_resource*, read_mcp_resource
allow send_message, curr_time, new_context, environment_info, wait_for_environment when service = "codex"
allow run_shell_command, read_file, read_many_files, write_file, replace, glob, grep_search, search_file_content, list_directory*, web_fetch
allow google_web_search, write_todos, update_topic, ask_user, enter_plan_mode, exit_plan_mode, tracker_*, activate_skill, invoke_agent
allow complete_task, get_internal_docs, read_background_output, list_background_processes, read_text_file, read_media_file
allow read_multiple_files, edit_file, create_directory, move_file, directory_tree, search_files, get_file_info, list_allowed_directories
allow *getDiagnostics, *resolve-library-id, *get-library-docs, *query-docs, *read_wiki_*, *web_search_exa, *sequentialthinking

expect allow Bash with {"command": "rm -rf dist && npm test 2>&1 | tail -20"}
expect ask run_shell_command with {"command": "cd api && git push"}
expect ask exec_command with {"cmd": "psql -c 'DROP TABLE orders'"}
expect ask Read with {"file_path": ".env"}
expect allow Read with {"file_path": ".env.example"}
expect allow mcp__context7__query-docs with {"query": "routing"}
expect block Edit with {"file_path": "~/.claude/settings.json"}
`;
