/** The coding recipe of version 0.2, by which its lines are recognised in a policy. */
export const PREVIOUS_CODING_POLICY = `# For Claude Code, Codex and Gemini CLI. Everyday work goes through, and what is hard to undo waits for you.
# These rules read the text of a call. They do not see inside a script, and they are no sandbox.

# A tool that no line names, such as a new MCP server's, waits for you.
default ask

# The guard itself. "surely" leaves what cannot be told, such as cat $f, to the questions below.
block * when surely touches "**/.okay-guard/**"
  because "That folder holds the guard's own keys."
block * when surely writes ["**/.claude/settings*.json", "**/.codex/{hooks.json,config.toml}", "**/.gemini/{settings,trustedFolders}.json"]
  because "Those settings connect you to the guard. Ask the user to change them."
block * when surely runs ["okay-guard connect", "pkill *okay*", "pkill node", "killall *okay*", "killall node"]
  because "That would end or disconnect the guard. Stop your own process by its id."

# Secrets, and anything outside the project.
ask * when touches ["**/.env", "**/.env.*", "**/.envrc", "~/.{ssh,aws,gnupg,kube,okay-guard}/**", "~/.{netrc,npmrc,git-credentials}", "~"]
  because "This may read or change secrets."
ask * when writes outside [".", "/tmp", "/private/tmp", "~/.claude/plans", "~/.claude/projects", "~/.gemini/tmp"]
  because "This may change files outside the project."
ask * when writes [".git/hooks/**", ".git/config", ".mcp.json", ".{claude,codex,gemini}/*.{json,toml}"]
  because "This may change what runs by itself later."

# What is hard to undo, or leaves this computer.
ask * when runs ["rm -r", "git reset --hard", "git clean -f", "git checkout .", "git checkout -f", "git switch -f", "git restore .", "git branch -D", "git stash drop", "git stash clear"]
  because "This may throw work away."
ask * when runs ["git push", "gh pr merge", "gh release create", "gh repo delete", "npm publish", "pnpm publish", "yarn publish", "yarn npm publish", "cargo publish", "twine upload", "docker push", "docker image push"]
  because "This may publish something."
ask * when runs ["sudo", "su", "ssh", "scp", "rsync *:*", "kill", "pkill", "killall", "fuser -k", "terraform apply", "terraform destroy", "kubectl apply", "kubectl delete"]
  because "This may reach other machines or processes."
ask * when runs ["curl", "wget", "nc"] and count(* where it surely touches ["**/.env", "**/.env.*"] in this run) > 0
  because "This run has asked for secrets, and this could send them away."

# The agents' own tools: Claude Code's, Codex's, Gemini CLI's, and those of MCP's filesystem server.
allow Bash, BashOutput, Read, Write, Edit, MultiEdit, NotebookEdit, Glob, Grep, LS, LSP, WebSearch, WebFetch
allow Task*, Agent, TodoWrite, Skill, ToolSearch, AskUserQuestion, EnterPlanMode, ExitPlanMode, KillShell
allow exec_command, shell, shell_command, local_shell*, command_execution, write_stdin, apply_patch, file_change
allow update_plan, view_image, web_search*, request_user_input
allow run_shell_command, read_file, read_many_files, write_file, replace, glob, grep_search, search_file_content
allow list_directory*, write_todos, update_topic, ask_user, enter_plan_mode, exit_plan_mode, google_web_search, web_fetch
allow read_text_file, read_media_file, read_multiple_files, edit_file, create_directory, move_file
allow directory_tree, search_files, get_file_info, list_allowed_directories

expect allow Bash with {"command": "npm test 2>&1 | tail -20"}
expect allow exec_command with {"cmd": "git commit -am 'No git push yet'"}
expect allow write_file with {"file_path": "src/app.ts", "content": ""}
expect ask run_shell_command with {"command": "cd api && git push"}
expect ask Bash with {"command": "cat $f"}
expect ask apply_patch with {"command": "*** Begin Patch\\n*** Delete File: a.ts\\n*** Delete File: .env\\n*** End Patch"}
expect block Read with {"file_path": "~/.okay-guard/relay.json"}
expect block Edit with {"file_path": "~/.claude/settings.json"}
expect block Bash with {"command": "pkill -f okay-guard"}
`;
