import { Check, Copy } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { apiAddress } from '@/lib/api/client';
import { liveLayers, type LiveLayer } from '@/lib/records/file-vocabulary';

interface AddressProps {
  layer: LiveLayer;
  missionId: string;
  isCopied: boolean;
  onCopied: () => void;
}

function Address({ layer, missionId: id, isCopied, onCopied }: AddressProps): ReactElement {
  const t = useTranslations('office.live');
  const input = useRef<HTMLInputElement>(null);
  const label = t(`layers.${layer}`);
  const path = apiAddress(`GET /missions/{id}/live/${layer}.geojson`, { params: { id } });
  const address = window.location.origin + path;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(address);
      onCopied();
    } catch {
      // Plain HTTP has no clipboard, so the address is left selected for the keyboard to copy.
      input.current?.focus();
    }
  }

  return (
    <div className="flex items-end gap-2">
      <Input
        ref={input}
        readOnly
        label={label}
        value={address}
        className="flex-1"
        onFocus={({ target }) => target.select()}
      />
      <Button aria-label={`${t('copy')}: ${label}`} title={t('copy')} onClick={copy}>
        {isCopied ? <Check aria-hidden className="text-ok" /> : <Copy aria-hidden />}
      </Button>
    </div>
  );
}

/** The addresses at which QGIS reads the mission as it stands. None holds a key. */
export function LiveAddresses({ missionId }: { missionId: string }): ReactElement {
  const t = useTranslations('office.live');
  const [copied, setCopied] = useState<LiveLayer>();
  return (
    <details className="rounded-sm border border-line">
      <summary className="cursor-pointer px-3 py-2.5 font-medium">{t('title')}</summary>
      <div className="grid gap-3 px-3 pb-3">
        <p className="text-muted">{t('text')}</p>
        {liveLayers.map((layer) => (
          <Address
            key={layer}
            {...{ layer, missionId }}
            isCopied={layer === copied}
            onCopied={() => setCopied(layer)}
          />
        ))}
        <p role="status" className="min-h-4 text-xs text-muted">
          {copied && t('copied', { layer: t(`layers.${copied}`) })}
        </p>
      </div>
    </details>
  );
}
