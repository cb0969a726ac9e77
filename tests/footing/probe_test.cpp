#include <gtest/gtest.h>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include "opened.h"
using namespace farside;
using namespace farside::test;
static double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count() * 1e3;
}
static double cpu() { return std::clock() / 1e3; }
TEST(Probe, All) {
  const std::string r = "/work/shared/samples/real/";
  Terrain terrain(kEarth, {});
  GroundHeights gh = [&](std::span<const glm::dvec2> p, std::span<double> h) {
    std::vector<GroundSample> s(p.size());
    Survey sv{p, 1, {}};
    terrain.sampleHeights(sv, s);
    for (size_t i = 0; i < p.size(); ++i) h[i] = s[i].surfaceM;
  };
  int n = 0;
  for (std::string p :
       {std::string("/work/shared/data/cities/tokyo_minato_3dtiles/"), std::string("/tmp/w/city/"), r + "agi-ktx2/",
        r + "osaka-park-points/", r + "osaka-roads/", r + "dover-buildings/", r + "amsterdam-instances/",
        std::string("/work/shared/data/cities/new_york_buildings.geojson.gz")}) {
    Source s{p.back() == '/' ? p + "tileset.json" : p};
    {
      JobPool pool;
      Transport t({}, pool);
      for (int g = 0; g < 2; ++g) {
        double a = cpu();
        TileStreamer st(kWgs84, pool, g ? gh : GroundHeights());
        st.add(s, *t.open(s));
        while (!st.extent(0)) st.waitForProgress(.1);
        double b = cpu(), w = now();
        printf("open%d cpu %.0f ", g, b - a);
        if (!g) continue;
        SourceExtent e = **st.extent(0);
        e.underside = st.readUnderside(0, {});
        double c = cpu();
        w = now() - w;
        auto f = footingOf({&e, 1}, {});
        printf("read cpu %.0f wall %.0f, footingOf %.0f\n", c - b, w, cpu() - c);
      }
    }
    Opened o(s, {}, gh);
    auto& u = *o.extent.underside;
    printf("== %s kind %d cell %.1f %dx%d\n", p.c_str(), (int)o.kind(), u.heightsM.cellM, u.heightsM.size.x,
           u.heightsM.size.y);
    ++n;
    if (!o.footing) continue;
    auto c = u.plan.centreDeg();
    {
      std::vector<double> k;
      u.heightsM.forCells([&](glm::ivec2 q) {
        float v = u.heightsM[q];
        if (v < 1e29) {
          k.push_back(v);
          if ((n == 1 && (v > 68 || v < 35)) || (n == 6 && v > 2)) printf("(%d,%d %.0f) ", q.x, q.y, v);
        }
      });
      if (!k.empty()) printf("\nfeet %zu %.1f %.1f %.1f\n", k.size(), quantile(k, 0), quantile(k, .5), quantile(k, 1));
      if (n == 1)
        for (auto& f : o.features()) {
          auto [lo, hi] = std::ranges::minmax(f, {}, &Location::heightM);
          if (lo.heightM > 72)
            printf("[%.4f %.4f %.0f-%.0f n%zu] ", lo.latitudeDeg, lo.longitudeDeg, lo.heightM, hi.heightM, f.size());
        }
    }

    {
      std::vector<glm::dvec2> pl;
      for (int i = 0; i < 67 * 67; ++i) pl.push_back(c + glm::dvec2(i % 67 - 33, i / 67 - 33) * 1e-4);
      double best = 1e9;
      std::vector<float> m(pl.size());
      for (int k = 0; k < 30; ++k) {
        std::vector<GroundSample> sm(pl.size());
        double a = now();
        o.footing->adjust({pl, 67, {}, 10}, m, sm);
        best = std::min(best, now() - a);
      }
      printf("adjust %.3f ms\n", best);
    }
    {
      const int N = 500;
      double span = (u.widthM + 3 * u.reachM) / 111e3 * 1.15;
      std::vector<glm::dvec2> pl;
      for (int i = 0; i < N * N; ++i)
        pl.push_back(c + glm::dvec2((i % N - N / 2) / cos(c.y / 57.3), N / 2 - i / N) * span / double(N));
      std::vector<GroundSample> sm(pl.size());
      Survey sv{pl, N, {}, 1};
      Terrain(kEarth, {}, o.footing).sampleHeights(sv, sm);
      std::ofstream f("/tmp/w/footing/" + std::to_string(n) + ".ppm");
      f << "P6 500 500 255\n";
      for (int i = 0; i < N * N; ++i) {
        double sl = i > N ? (2 * sm[i].surfaceM - sm[i - 1].surfaceM - sm[i - N].surfaceM) / (span * 111e3 / N) : 0;
        int v = std::clamp(150 + sl * 700, 0., 255.);
        bool w = sm[i].waterDepthM > 0;
        f.put(w ? v / 3 : v).put(w ? v / 2 : v).put(v);
      }
    }
    if (o.kind() == Underside::Kind::Site && n != 2) {
      std::vector<double> g;
      for (auto& f : o.features())
        for (auto& l : f) {
          if (n != 2) {
            g.push_back(l.heightM - o.groundAt(l, {200, 5}, 1).surfaceM);
            continue;
          }
          if (&l - f.data() > 20) break;
          auto q = u.plan.fromPlace({l.longitudeDeg, l.latitudeDeg});
          if (std::max(abs(q.x), abs(q.y)) > 3900) g.push_back(l.heightM - o.groundAt(l, {200, 5}, 1).surfaceM);
        }
      printf("n %zu min %.2f p1 %.2f p10 %.2f med %.2f\n", g.size(), quantile(g, 0), quantile(g, .01), quantile(g, .1),
             quantile(g, .5));
    }
  }
}
