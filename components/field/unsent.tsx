import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { saveFile } from '@/components/ui/save-file';
import type { SavedFindings } from '@/lib/records/schemas/finding';
import { useField } from './context';
import { Button, card, mainButton, Note, Part, Screen, useAgo } from './controls';
import { Refusal } from './list/answers';
import { readHandedIn } from './store/copies';
import { draftKey, forgetFinding, noteProgress, readPhotos, type Waiting } from './store/outbox';
import { useStored } from './store/use-stored';
import { formPlace } from './use-place';

function base64(bytes: ArrayBuffer): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

/** Downloads the findings as a file that the console imports. They stay on the phone too. */
async function saveAsFile(waiting: Waiting[]): Promise<void> {
  const findings: SavedFindings['findings'] = [];
  for (const { target, finding } of waiting) {
    const photos = await Promise.all(((await readPhotos(finding.id)) ?? []).map(base64));
    findings.push({ target, finding, photos });
  }
  const saved: SavedFindings = { format: 'field-findings', version: 1, findings };
  const stamp = new Date().toISOString().slice(0, 16).replace(/\D/g, '-');
  const name = `findings-${waiting[0]?.finding.listId}-${stamp}.json`;
  saveFile(new File([JSON.stringify(saved)], name, { type: 'application/json' }));
  for (const { finding } of waiting) await noteProgress(finding.id, { savedToFile: true });
}

/** The forms that were started and never saved. */
export function Drafts(): ReactElement[] {
  const t = useTranslations('field');
  return useField().drafts.map((draft) => (
    <a key={draftKey(draft)} href={`#${formPlace(draft)}`} className={mainButton}>
      {t('unsent.draft', { list: draft.listId, target: draft.target ?? t('unlisted') })}
    </a>
  ));
}

/** Someone who has lost the list has no other way to see that their findings arrived. */
export function HandedIn(): ReactElement | null {
  const t = useTranslations('field.unsent');
  const ago = useAgo();
  const { waiting, liveDrafts } = useField();
  const at = useStored(['account', 'handedIn'], readHandedIn);
  if (!at || waiting.length + liveDrafts.length > 0) return null;
  return (
    <div className="px-4 pt-4">
      <Note>{t('handedIn', { ago: ago(at) })}</Note>
    </div>
  );
}

/** The console imports a file into one mission, so each list has a file of its own. */
export function SaveButtons({ waiting }: { waiting: Waiting[] }): ReactElement {
  const t = useTranslations('field.unsent');
  const [failed, setFailed] = useState(false);
  function save(list: string): void {
    setFailed(false);
    saveAsFile(waiting.filter(({ finding }) => finding.listId === list)).catch(() =>
      setFailed(true),
    );
  }
  return (
    <>
      {[...new Set(waiting.map(({ finding }) => finding.listId))].map((list) => (
        <Button key={list} onClick={() => save(list)}>
          {t('save', { list })}
        </Button>
      ))}
      {failed && <Note tone="fault">{t('saveFailed')}</Note>}
    </>
  );
}

function Row({ waiting }: { waiting: Waiting }): ReactElement {
  const t = useTranslations();
  const ago = useAgo();
  const { target, finding, photoCount, photosSent, refusal, savedToFile } = waiting;
  return (
    <li className={`${card} grid grid-cols-1 gap-1`}>
      <p className="font-bold">
        {target ?? t('field.unlisted')}: {t(`digs.outcomes.${finding.outcome}`)}
      </p>
      <p>
        {finding.listId} · {ago(finding.at)} ·{' '}
        {photosSent === null
          ? t('field.unsent.photos', { count: photoCount })
          : t('field.unsent.photosLeft', { count: photoCount - photosSent })}
      </p>
      <Refusal waiting={waiting} />
      {refusal && savedToFile && (
        <Button onClick={() => confirm(t('field.unsent.eraseWarning')) && forgetFinding(waiting)}>
          {t('field.unsent.erase')}
        </Button>
      )}
    </li>
  );
}

export function Unsent(): ReactElement {
  const t = useTranslations('field.unsent');
  const { account, waiting, liveDrafts, own, link, busy, reached, fault } = useField();
  const isStaff = account?.role === 'admin' || account?.role === 'operator';
  const refused = own.filter(({ refusal }) => refusal).length;
  const others = waiting.filter((one) => !own.includes(one));
  return (
    <Screen title={t('title')}>
      <p>{t(waiting.length + liveDrafts.length === 0 ? 'none' : 'lead')}</p>
      <Drafts />
      {own.length > 0 && (
        <>
          <Button onClick={() => link.contact({ insist: true })} className={mainButton}>
            {t('sendNow')}
          </Button>
          <p className="min-h-14">
            {!fault && t(busy ? 'sending' : reached ? 'reached' : 'notReached', { refused })}
          </p>
          <SaveButtons waiting={own} />
          <ul className="grid grid-cols-1 gap-2">
            {own.map((one) => (
              <Row key={one.finding.id} waiting={one} />
            ))}
          </ul>
        </>
      )}
      {[...new Set(others.map(({ owner }) => owner))].map((email) => {
        const theirs = others.filter(({ owner }) => owner === email);
        return (
          <Part key={email} title={t('of', { email })}>
            <p>{t(isStaff ? 'theirsForStaff' : 'theirs', { count: theirs.length })}</p>
            {/* A file holds positions, which whoever merely has the phone may not see. */}
            {isStaff && <SaveButtons waiting={theirs} />}
          </Part>
        );
      })}
    </Screen>
  );
}
