// Keys that their vendors give a prefix. Each pattern starts at a fixed word and takes all that it scans.
import { matchAt } from './reach';
import { eachMatch, type SecretRange } from './spans';
import { isStandIn, looksGenerated } from './values';

/** Not in the middle of a word. The letter of an escape, such as `\n` or `%3D`, is no part of a word. */
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;

const KEYS = [
  /sk-(?:ant|proj|svcacct|admin|or|lf|live|test)-[\w-]{12}[\w-]*/, // Anthropic, OpenAI, OpenRouter, Langfuse
  /sk-(?=[\w-]{0,40}[\dA-Z]|\w{20})[\w-]{20}[\w-]*/, // OpenAI, and the many that copy it
  /[sr]k_(?:live|test|prod)_\w{10}\w*|whsec_[\w+/=]{16}[\w+/=]*/, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20}\w*|github_pat_\w{20}\w*/,
  /gl(?:pat|dt|rt|ptt|cbt|oas|soat|agent|ft)-[\w-]{20}(?:\.?[\w-])*/, // GitLab
  /(?:xox[abcdeoprs]|xapp)-\d[\w-]{8}[\w-]*/, // Slack
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/, // AWS
  /AIza[\w-]{30}[\w-]*|ya29\.[\w-]{20}[\w.-]*|GOCSPX-[\w-]{20}[\w-]*|1\/\/0[\w-]{40}[\w-]*/, // Google
  /SG\.[\w-]{16,32}\.[\w-]{16}[\w-]*/, // SendGrid
  /(?:npm|hf|gsk|r8|ntn|sbp|lin_api|do[opr]_v1|shp(?:at|ca|pa|ss)|lsv2_(?:pt|sk))_[A-Za-z0-9]{30}\w*/,
  /(?:xai|pplx|tvly|nvapi)-[A-Za-z0-9]{30}[\w-]*|pypi-Ag[\w-]{20}[\w-]*/,
  /(?:dckr_[po]at_|sb_secret_|hv[sbr]\.|sq0(?:atp|csp)-|AT[AC]TT3|PMAK-|AGE-SECRET-KEY-1)[\w=-]{20}[\w=-]*/,
  /(?:SK|dapi|key-)[0-9a-f]{32}(?![A-Za-z0-9])/, // Twilio, Databricks, Mailgun
  /eyJ(?:(?![_-]eyJ)[\w-]){8,8000}\.[\w-]{2}[\w.-]*[\w-]/, // JWT and JWE
  /\$(?:2[abxy]\$\d\d|argon2(?:id?|d)|apr1|[156y]|scrypt|pbkdf2[\w-]{0,9})\$[\w./+=,$]{20}[\w./+=,$]*/, // hashed passwords
];
const KEY = new RegExp(`${START}(?:${KEYS.map(({ source }) => source).join('|')})`, 'g');

/** Prefixes that ordinary names have too, so what follows must look random. */
const PREFIXES = `sk_ sk\\.eyJ secret_ re_(?=\\w{8}_) pcsk_ phx_ figd_ glsa_ glc_ ops_ sntry[su]_ sq[apu]_ nf[pcou]_ rnd_ vc[pkiar]_ pul- napi_
  pscale_(?:tkn|pw|oauth)_ dp\\.(?:pt|st|sa|ct)\\. tskey- NRA[KA]- NRII- xkeysib- xsmtpsib- rubygems_ CCIPAT_ bkua_ CFPAT- ATBB AKCp cmVmdGtu
  fm[12][ar]?_ fo1_ fw_ fc- csk- jina_ tvly- pat-(?:na|eu)\\d- pat(?=\\w{14}\\.\\w{64}) sl\\.(?=[\\w.-]{100}) EAA(?=\\w{57}) HRKU- cio(?=\\w{32}\\b) oy2(?=\\w{43}\\b)
  xaat- dt0c01\\. LTAI xprv ABSK AAAAAAAAAAAAAAAAAAAAA cf(?:ut|at|k)_ (?:api|key|tok|token|pat)[_-](?:live|prod|test)[_-]
  [a-z]{2,12}_(?:sk|pat|secret|apikey)_`;
/** Shapes with no prefix: Telegram, Discord, Azure AD, Terraform Cloud and Mailchimp. */
const SHAPES = [
  /\d{8,10}:AA[\w-]{30}/,
  /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27}/,
  /[\w.~-]{3}\dQ~[\w.~-]{31,34}/,
  /\w{14}\.atlasv1\./,
  /[0-9a-f]{32}-us\d/,
];
const RANDOM_KEY = new RegExp(
  String.raw`(?<![\w-])(?:(?:${PREFIXES.split(/\s+/).join('|')})[\w+/.-]{20}|${SHAPES.map(({ source }) => source).join('|')})[\w+/=.-]*(?<!\.)`,
  'g',
);
/** Every key lies in such a word, which spares most of a text both lists. */
const WORD = /[\w.+/=$,~:%\\-]*/y;
const SHORTEST_WORD = 18;
const IN_WORD = Array.from({ length: 128 }, (_, unit) => matchAt(WORD, String.fromCharCode(unit), 0) !== '');
/** An example, or words and numbers such as the branch `sk-77-fix-OAuth2-login`. */
const EXAMPLE =
  /EXAMPLE$|^sk(?:[-_](?:\d{1,6}[a-z]{0,2}|[A-Z]{0,5}[a-z]{0,16}(?<=[A-Za-z])\d{0,3}[a-z]?)(?=[-_]|$)){3,}$/;

/** Where the next long word begins, or -1. It reads backwards from where one would end, and so skips most characters. */
export function nextLongWord(text: string, from: number): number {
  for (let start = from; start + SHORTEST_WORD <= text.length;) {
    let at = start + SHORTEST_WORD;
    while (at > start && IN_WORD[Math.min(text.charCodeAt(at - 1), 127)]) at--;
    if (at === start) return start;
    start = at;
  }
  return -1;
}

export function findVendorKeys(text: string, spans: SecretRange[]): void {
  for (let start = nextLongWord(text, 0); start >= 0;) {
    const word = matchAt(WORD, text, start);
    const add = ({ index, 0: key }: RegExpExecArray) => spans.push([start + index, start + index + key.length]);
    eachMatch(KEY, word, (match) => {
      if (!isStandIn(match[0]) && !EXAMPLE.test(match[0].slice(0, 100))) add(match);
    });
    if (/\d/.test(word)) {
      eachMatch(RANDOM_KEY, word, (match) => {
        if (looksGenerated(match[0].slice(-60))) add(match);
      });
    }
    start = nextLongWord(text, start + word.length);
  }
}
