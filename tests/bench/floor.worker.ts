// The part of a check or a replay that no tuning can remove. Each gives the number of lines that it went through.
import { lineAt, linesIn } from '../../src/core/journal/lines';
import { derive } from '../../src/journal/search/derive';
import { readDerived } from '../../src/storage/indexeddb/derived';
import { withBytes } from '../../src/storage/indexeddb/with-bytes';

/** Parses that share of the lines, evenly spread, and only finds the ends of the others. */
const parseShare = (share) => (bytes) => {
  let lines = 0;
  for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
    if (Math.floor(lines * share) < Math.floor(++lines * share)) JSON.parse(lineAt(bytes, start).text);
  }
  return lines;
};

const WORK = {
  read: parseShare(0),
  parse15: parseShare(0.15),
  parse35: parseShare(0.35),
  digestWhole: (bytes) => crypto.subtle.digest('SHA-256', bytes).then(() => WORK.read(bytes)),
  /** A check must also see that what the Log reads in the lines' place is unchanged. */
  async digestWithDerived(bytes, key) {
    const { summary, index } = await readDerived(key);
    const arrays = [summary.seqs, summary.times, summary.offsets, summary.codes, index.table];
    await Promise.all(arrays.map((array) => crypto.subtle.digest('SHA-256', array)));
    return WORK.digestWhole(bytes);
  },
  async digest(bytes) {
    const digests = [];
    for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
      digests.push(crypto.subtle.digest('SHA-256', bytes.subarray(start, end)));
    }
    return (await Promise.all(digests)).length;
  },
  parse(bytes) {
    let lines = 0;
    for (const { text } of linesIn(bytes)) if (JSON.parse(text)) lines++;
    return lines;
  },
  derive: (bytes) => derive(bytes).summary.count,
  /** The least that shows a line to be the canonical text of a record, with its digest. */
  async check(bytes) {
    const digests = [];
    for (const { start, end, text } of linesIn(bytes)) {
      if (JSON.stringify(JSON.parse(text)) === text)
        digests.push(crypto.subtle.digest('SHA-256', bytes.subarray(start, end)));
    }
    return (await Promise.all(digests)).length;
  },
};

onmessage = async ({ data: { kind, segments } }) => {
  let lines = 0;
  const drain = async () => {
    while (segments.length > 0) {
      const { key, blob } = segments.pop();
      await withBytes(blob, (bytes) => WORK[kind](bytes, key)).then((count) => (lines += count));
    }
  };
  // As in the studio, one segment is read while another is worked on.
  await Promise.all([drain(), drain()]);
  postMessage(lines);
};
