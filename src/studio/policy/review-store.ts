import { useEffect } from 'react';
import { create } from 'zustand';
import { needsLines, type SeenJournal } from '../../policy/warnings/seen-arguments';
import { coalesced } from '../../storage/indexeddb/changes';
import { useJournal } from '../journal-store';
import { surveyJournal } from '../../jobs/search/seen-arguments';
import { draftText, usePolicy, withPlainBreaks } from '../policy-store';
import { useServices } from '../settings/servers-store';
import { useWebhookNames } from '../settings/webhooks-store';
import { retention } from '../settings/workspace-store';
import { readKept } from './kept-days';
import type { Findings } from '../../jobs/review.worker';
import { lastingWorker } from '../../jobs/threads';

/** A half-typed line is not yet an error. */
const TYPING_PAUSE_MS = 300;
const JOURNAL_PAUSE_MS = 3000;

/** The latest findings, and the text that they are about. */
export const useReview = create<Findings & { text?: string }>(() => ({ errors: [], warnings: [] }));

/** What the shown journal offers to completion and to the warnings. */
export const useSeen = create<SeenJournal>(() => ({ recorded: new Map() }));

const review = coalesced(async () => {
  const text = withPlainBreaks(draftText());
  const findings = await lastingWorker('review').review(text);
  if (text === withPlainBreaks(draftText())) useReview.setState({ text, ...findings });
});

/** Keeps `useReview` and `useSeen` up to date while the calling component is shown. */
export function useReviewing(): void {
  const text = usePolicy(draftText);
  const source = useJournal((shown) => shown.source);
  const { recorded, names } = useSeen();
  const withLines = needsLines(text);
  const webhooks = useWebhookNames();
  const offering = useServices(({ services }) => services);
  const keeping = retention.useValue();

  useEffect(() => {
    const left = new AbortController();
    const read = coalesced(async () => {
      // Log says why a journal cannot be read. Here it only means fewer suggestions.
      const seen = await surveyJournal(source, withLines, left.signal).catch(() => undefined);
      if (!left.signal.aborted) useSeen.setState(seen ?? { recorded: new Map(), names: undefined });
    }, JOURNAL_PAUSE_MS);
    read();
    const stop = source.watch(read);
    return () => {
      stop();
      left.abort();
    };
  }, [source, withLines]);

  useEffect(() => {
    const services = offering.map(({ name, operations }) => ({ name, operations }));
    void readKept()
      .then((kept) => lastingWorker('review').holdAgainst({ recorded, names, webhooks, services, kept }))
      .then(review);
  }, [recorded, names, webhooks, offering, keeping]);

  useEffect(() => {
    const timer = setTimeout(review, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
}
