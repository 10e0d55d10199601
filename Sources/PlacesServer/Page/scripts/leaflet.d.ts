// The part of Leaflet that the page uses. Debian has no types for it.

declare namespace L {
  interface LatLng {
    lat: number;
    lng: number;
    wrap(): LatLng;
  }

  type Place = LatLng | [lat: number, lng: number];

  interface Point {
    x: number;
    y: number;
    distanceTo(other: Point): number;
  }

  interface Coords {
    x: number;
    y: number;
    z: number;
  }

  interface LatLngBounds {
    getWest(): number;
    getSouth(): number;
    getEast(): number;
    getNorth(): number;
    getCenter(): LatLng;
    contains(place: Place): boolean;
  }

  interface Map {
    options: { minZoom: number };
    on(events: string, listener: (event: { latlng: LatLng }) => void): this;
    createPane(name: string): HTMLElement;
    getPixelBounds(): { min: Point; contains(point: [number, number]): boolean };
    containerPointToLayerPoint(point: [number, number]): Point;
    setView(center: Place, zoom: number): this;
    zoomIn(): this;
    zoomOut(): this;
    getZoom(): number;
    getMinZoom(): number;
    getMaxZoom(): number;
    getCenter(): LatLng;
    getBounds(): LatLngBounds;
    getBoundsZoom(bounds: LatLngBounds, inside: boolean, padding: [number, number]): number;
    getSize(): Point;
    getContainer(): HTMLElement;
    invalidateSize(): this;
    project(place: Place, zoom: number): Point;
    unproject(point: [number, number], zoom: number): LatLng;
    latLngToContainerPoint(place: Place): Point;
    distance(from: Place, to: Place): number;
  }

  interface Layer {
    addTo(map: Map): this;
    remove(): this;
  }

  interface Marker extends Layer {
    options: { zIndexOffset: number };
    on(events: string, listener: () => void): this;
    getElement(): HTMLElement;
    setLatLng(place: Place): this;
  }

  interface Circle extends Layer {
    setLatLng(place: Place): this;
    setRadius(meters: number): this;
  }

  interface TileLayer extends Layer {
    getTileUrl(coords: Coords): string;
  }

  interface GridLayer extends Layer {
    createTile(coords: Coords, done: (error: unknown, tile: HTMLElement) => void): HTMLElement;
    on(event: "tileunload", listener: (event: { tile: HTMLCanvasElement }) => void): this;
  }

  function map(container: HTMLElement, options: object): Map;
  function latLngBounds(corners: Place[]): LatLngBounds;
  function marker(place: Place, options: object): Marker;
  function divIcon(options: object): object;
  function polyline(lines: Place[][], options: object): Layer;
  function gridLayer(options: object): GridLayer;
  function tileLayer(template: string, options: object): TileLayer;
  function circle(place: Place, options: object): Circle;

  const Util: { emptyImageUrl: string };
  const DomUtil: { setPosition(element: HTMLElement, point: Point): void };

  namespace control {
    function scale(options: object): Layer;
  }
}
