import { create } from 'zustand';
import type { Service } from '../core/guard/service';
import { shop } from '../connections/shop/shop';

/** The services that calls can be sent to, the sample shop first. */
export const useServices = create<{ services: Service[] }>(() => ({ services: [shop] }));

/** Adds a service, or replaces the one of its name. */
export function offerService(service: Service): void {
  useServices.setState(({ services }) => {
    const index = services.findIndex(({ name }) => name === service.name);
    return { services: index < 0 ? [...services, service] : services.with(index, service) };
  });
}

export function withdrawService(name: string): void {
  useServices.setState(({ services }) => ({ services: services.filter((service) => service.name !== name) }));
}
