#!/usr/bin/env node
// An agent starts a hook twice for each of its calls, so the hook loads nothing that the other commands need.
const [command, ...args] = process.argv.slice(2);

if (command === 'hook' && !args.includes('--help')) await (await import('./hooks/hook')).hook();
else await import('./program');

export {};
