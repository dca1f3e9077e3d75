'use client';

import { useQuery } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useState } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { randomId, useSave } from '@/components/console/kit/data/use-save';
import { FileSender, UnreadableFileError } from '@/components/console/kit/files/send-file';
import { ApiError, createApi, type Answer, type Api } from '@/lib/api/client';
import type { Outcome } from '@/lib/records/dig-vocabulary';

export type DigResults = Answer<'POST /dig-lists/{id}/results'>;

/** What the operator has said about the file. */
interface Answers {
  encoding?: string;
  targetColumn?: string;
  outcomeColumn?: string;
  dateOrder?: 'day' | 'month';
  /** By word. One that is not explained yet has no outcome. */
  outcomes: Record<string, Outcome | undefined>;
}

/** What the server has asked. A question stays on screen once it is answered, so it can be changed. */
interface Questions {
  columns?: string[];
  date?: string;
  words: string[];
}

export interface ResultsFlow {
  listId?: string;
  checking: boolean;
  /** What recording would do with the present answers. */
  checked?: DigResults;
  done?: DigResults;
  error?: string;
  questions: Questions;
  answers: Answers;
  saving: boolean;
  answer(change: Partial<Answers>): void;
  checkAgain(): void;
  record(): void;
}

const ASKING = ['columns-needed', 'date-order-needed'];

function listNamedBy(error: unknown): string | undefined {
  const isSheet = error instanceof ApiError && error.refusal.code === 'dig-sheet';
  return isSheet ? String(error.refusal.listId) : undefined;
}

/** Takes a file of results through its questions and preview to being recorded. */
export function useResults(
  missionId: string,
  givenListId: string | undefined,
  file: File,
): ResultsFlow {
  const t = useTranslations();
  const locale = useLocale();
  const explain = useErrorText();
  const { save, saving, refusal } = useSave({ inline: true });
  const [{ sender, key }] = useState(() => ({
    sender: new FileSender(missionId, file),
    key: randomId(),
  }));
  const [listId, setListId] = useState(givenListId);
  const [answers, setAnswers] = useState<Answers>({ outcomes: {} });
  const [questions, setQuestions] = useState<Questions>({ words: [] });
  const [done, setDone] = useState<DigResults>();
  // A failure to record is out of date once the file is checked anew.
  const [hasTried, setTried] = useState(false);
  useEffect(() => () => sender.release(createApi(locale)), [sender, locale]);

  function send(
    api: Api,
    id: string,
    dryRun: boolean,
    signal: AbortSignal,
    skipBad = true,
  ): Promise<DigResults> {
    const query = { ...answers, outcomes: JSON.stringify(answers.outcomes), filename: file.name };
    return sender.send(api, { signal, onProgress() {} }, ({ body, upload }) =>
      api('POST /dig-lists/{id}/results', {
        params: { id },
        query: { ...query, upload, dryRun: String(dryRun), skipBad: String(skipBad) },
        body,
        signal,
      }),
    );
  }

  /** The mission's import refuses a dig list's file, and names the list. */
  async function findList(api: Api, signal: AbortSignal): Promise<string> {
    const refused = await sender
      .send(api, { signal, onProgress() {} }, ({ body, upload }) =>
        api('POST /missions/{id}/imports', {
          params: { id: missionId },
          query: { upload, dryRun: 'true' },
          body,
          signal,
        }),
      )
      .catch((error: unknown) => {
        if (error instanceof ApiError && error.status === 422) return error;
        throw error;
      });
    const named = listNamedBy(refused);
    if (!named) throw new Error(t('digSheets.results.notResults'));
    return named;
  }

  async function check(signal: AbortSignal): Promise<DigResults> {
    const api = createApi(locale);
    const preview = (id: string): Promise<DigResults> => {
      setListId(id);
      return send(api, id, true, signal);
    };
    try {
      const checked = await preview(listId ?? (await findList(api, signal))).catch(
        (error: unknown) => {
          const named = listNamedBy(error);
          if (!named) throw error;
          return preview(named);
        },
      );
      setQuestions((asked) => ({
        ...asked,
        words: [...new Set([...asked.words, ...checked.unknownOutcomes])],
      }));
      return checked;
    } catch (error) {
      const { columns, date } = (
        error instanceof ApiError ? error.refusal : {}
      ) as Partial<Questions>;
      setQuestions((asked) => ({
        ...asked,
        columns: columns ?? asked.columns,
        date: date ?? asked.date,
      }));
      throw error;
    }
  }

  const preview = useQuery({
    queryKey: ['results-preview', key, answers],
    queryFn: ({ signal }) => check(signal),
    gcTime: 0,
    retry: false,
  });

  function previewError(error: Error | null): string | undefined {
    if (!error || (error instanceof ApiError && ASKING.includes(error.refusal.code ?? ''))) return;
    return error instanceof UnreadableFileError ? t('imports.failure.notOpened') : explain(error);
  }

  return {
    listId,
    checking: preview.isFetching,
    checked: preview.data,
    done,
    error: previewError(preview.error) ?? ((hasTried && refusal) || undefined),
    questions,
    answers,
    saving,
    answer(change) {
      setTried(false);
      setAnswers({ ...answers, ...change });
    },
    checkAgain() {
      setTried(false);
      void preview.refetch();
    },
    record() {
      const { data: checked } = preview;
      if (!checked || saving) return;
      setTried(true);
      // Closing the dialog does not break it off. The tray then tells how it ended.
      const { signal } = new AbortController();
      void save(t('digSheets.results.what', { filename: file.name }), async (api) =>
        setDone(await send(api, checked.listId, false, signal, checked.skippedCount > 0)),
      );
    },
  };
}
