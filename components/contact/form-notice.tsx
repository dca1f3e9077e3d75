import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import type { FormState } from './form-state';
import type { FormText } from './form-text';

interface Props {
  state: FormState;
  text: FormText;
  /** After a full page load, focus is what brings the notice into view and has it read out. */
  autoFocus: boolean;
}

/** Both live regions are always present, since a screen reader may miss one that arrives filled. */
export function FormNotice({ state: { notice, reference }, text, autoFocus }: Props): ReactElement {
  const sent = notice === 'sent';
  const box = notice && (
    <div
      tabIndex={-1}
      autoFocus={autoFocus}
      className={clsx(
        'mb-6 flex gap-3 border-l-2 p-4 outline-none',
        sent ? 'border-ok bg-ok/8' : 'border-fault bg-fault/8',
      )}
    >
      <Icon
        name={sent ? 'check' : 'notice'}
        className={clsx('mt-0.5 size-5', sent ? 'text-ok' : 'text-fault')}
      />
      <div>
        <p className="font-semibold">{text.notices[notice].title}</p>
        <p>{text.notices[notice].text}</p>
        {reference && (
          <p className="mt-2 text-sm">
            {text.reference}{' '}
            <strong className="font-semibold tracking-wide select-all">{reference}</strong>
          </p>
        )}
      </div>
    </div>
  );
  return (
    <>
      <div role="status">{sent && box}</div>
      <div role="alert">{!sent && box}</div>
    </>
  );
}
