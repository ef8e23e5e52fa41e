/** What `does` can ask about, each with what it means. The tables in shell/effects say which calls have them. */
export const EFFECT_MEANINGS = {
  'lose work': 'throws away uncommitted changes, files that no build makes again, or Git history',
  'destroy data': 'drops or empties a database, a volume, a bucket or a cloud resource',
  deploy: 'changes a live service or its infrastructure',
  'publish a package': 'releases a package, an image or a version',
  'publish a branch': 'pushes with Git',
  'affect other people': 'merges, closes, approves or sends something that others see',
  'read secrets': 'reads, prints or changes keys, tokens and passwords',
  'send data away': 'uploads files or data to another computer',
  'use the network': 'makes a request to another computer',
  'reach another computer': 'runs commands on a server or in a cluster',
  'change the system': "changes this computer's settings, services or programs, or acts as its administrator",
  'stop other programs': 'ends processes that it may not have started',
  'change what runs later': 'changes hooks, schedules, start-up files, or the skills and settings of an agent',
  'skip checks': "commits or pushes without the repository's hooks",
  'write outside the project': 'changes files that are neither in the project nor temporary',
  'run downloaded code': 'runs a script straight from the network',
  'start an unguarded agent': 'starts a coding agent without its hooks',
  'disable the guard': "reads the guard's keys, changes the settings that connect it, or stops it",
  'hide what it runs': 'has a text that does not tell what it runs',
} as const;

export type EffectName = keyof typeof EFFECT_MEANINGS;

export const isEffectName = (name: string): name is EffectName => Object.hasOwn(EFFECT_MEANINGS, name);
