'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import {
  createContext,
  use,
  useEffect,
  useMemo,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { StrayPressGuard } from '@/components/console/kit/stray-press-guard';
import { SignIn, SignOut } from './account';
import { BottomBar } from './bottom-bar';
import { FieldContext, useField, type Toast } from './context';
import { Note } from './controls';
import { Home } from './home';
import { createLink, type LinkState } from './link/contact';
import { OpenList } from './list/open-list';
import { readAccount } from './store/copies';
import { onChange } from './store/database';
import { isOrdnanceDraft, readDrafts, readWaiting } from './store/outbox';
import { createStoreClient, useStored } from './store/use-stored';
import { HandedIn, Unsent } from './unsent';
import { UnsentOrdnance } from './unsent-ordnance';
import { usePlace } from './use-place';
import { useBackgroundSend, useInstalled, usePersistent } from './use-service-worker';

const TOAST_MS = 6000;

const LogoContext = createContext<ReactNode>(null);

function Branded({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('field');
  return (
    <>
      <p className="flex flex-wrap items-center justify-between gap-x-4 border-b-2 border-ink px-4 py-3">
        {use(LogoContext)} {t('title')}
      </p>
      <UnsentOrdnance />
      <HandedIn />
      {children}
    </>
  );
}

function Screens(): ReactElement {
  const t = useTranslations('field');
  const { account, reached, liveDrafts } = useField();
  const [first = '', target, action] = usePlace().split('/');
  const amends = action?.match(/^correct:(.+)/)?.[1];
  if (first === 'unsent')
    return (
      <>
        {liveDrafts.length > 0 && <UnsentOrdnance />}
        <Unsent />
      </>
    );
  if (!account || first === 'sign-in') {
    const isOpening = !account && reached === null;
    return <Branded>{isOpening ? <p className="p-4">{t('opening')}</p> : <SignIn />}</Branded>;
  }
  if (first === 'sign-out')
    return (
      <>
        <UnsentOrdnance />
        <SignOut />
      </>
    );
  if (first === '')
    return (
      <Branded>
        <Home account={account} />
      </Branded>
    );
  return (
    <OpenList
      key={`${account.email} ${first}`}
      account={account}
      listId={first}
      target={target}
      recording={action === 'record' || amends !== undefined}
      amends={amends}
    />
  );
}

function Frame(): ReactElement {
  const t = useTranslations('field');
  const locale = useLocale();
  const [state, setState] = useState<LinkState>({ busy: true, reached: null, fault: null });
  const [link] = useState(() => createLink(locale, setState));
  useEffect(() => link.start(), [link]);
  const installed = useInstalled(state.reached === true);
  const persistent = usePersistent(installed);

  const [toast, setToast] = useState<Toast | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  const account = useStored(['account'], readAccount);
  const waiting = useStored(['outbox'], readWaiting);
  const drafts = useStored(['drafts'], readDrafts);
  useBackgroundSend(waiting?.length ?? 0);
  const email = account?.email;
  const own = useMemo(() => waiting?.filter(({ owner }) => owner === email), [waiting, email]);
  if (account === undefined || !waiting || !own || !drafts) {
    return (
      <main className="p-4">
        <h1 className="text-2xl font-bold">{t('title')}</h1>
        <p>{t('opening')}</p>
        <noscript>{t('needsScript')}</noscript>
      </main>
    );
  }
  const field = {
    ...state,
    link,
    account,
    waiting,
    own,
    drafts: drafts.filter(({ owner }) => owner === email),
    liveDrafts: drafts.filter(isOrdnanceDraft),
    installed,
    persistent,
    showToast: setToast,
  };
  return (
    <FieldContext value={field}>
      <main className="pb-20">
        {state.fault && (
          <div className="px-4 pt-4">
            <Note tone="fault">{t('fault', { fault: state.fault })}</Note>
          </div>
        )}
        <Screens />
      </main>
      <BottomBar toast={toast} />
    </FieldContext>
  );
}

/** Every screen draws what the phone has stored. The link to the server only changes that store. */
export function FieldApp({ logo }: { logo: ReactNode }): ReactElement {
  const [client] = useState(createStoreClient);
  useEffect(
    () =>
      onChange(async (topic) => {
        // A first read that is still under way may have missed the change.
        await client.cancelQueries({ queryKey: [topic] });
        await client.invalidateQueries({ queryKey: [topic] });
      }),
    [client],
  );
  return (
    <QueryClientProvider client={client}>
      <StrayPressGuard />
      <LogoContext value={logo}>
        <Frame />
      </LogoContext>
    </QueryClientProvider>
  );
}
