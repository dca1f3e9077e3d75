import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import type { EnquiryField } from '@/lib/enquiries/limits';

interface Props {
  name: EnquiryField;
  label: string;
  hint?: string;
  problem?: string;
  defaultValue?: string;
  readOnly: boolean;
}

export function Field({ name, label, hint, problem, defaultValue, readOnly }: Props): ReactElement {
  const id = `enquiry-${name}`;
  const control = {
    id,
    name,
    defaultValue,
    readOnly,
    required: true,
    'aria-invalid': problem ? true : undefined,
    'aria-describedby': problem || hint ? `${id}-note` : undefined,
    className:
      'mt-2 block w-full rounded-sm border border-edge bg-surface px-3.5 py-3 outline-offset-0 aria-invalid:border-fault',
  };
  return (
    <div>
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      {name === 'message' ? (
        <textarea rows={7} {...control} />
      ) : (
        <input type={name === 'email' ? 'email' : 'text'} autoComplete={name} {...control} />
      )}
      <div id={`${id}-note`} className="text-sm *:mt-2">
        {problem && (
          <p className="flex gap-2 font-medium text-fault">
            <Icon name="notice" className="mt-0.5 size-4" />
            {problem}
          </p>
        )}
        {hint && <p className="text-muted">{hint}</p>}
      </div>
    </div>
  );
}
